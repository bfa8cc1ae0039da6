cmake_minimum_required(VERSION 3.22)
project(07_transpose CXX)
include(../cmake/Stage.cmake)
