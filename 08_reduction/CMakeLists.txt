cmake_minimum_required(VERSION 3.22)
project(08_reduction CXX)
include(../cmake/Stage.cmake)
