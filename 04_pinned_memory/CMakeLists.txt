cmake_minimum_required(VERSION 3.22)
project(04_pinned_memory CXX)
include(../cmake/Stage.cmake)
