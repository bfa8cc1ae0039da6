cmake_minimum_required(VERSION 3.22)
project(03_error_checking CXX)
include(../cmake/Stage.cmake)
