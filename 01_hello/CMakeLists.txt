cmake_minimum_required(VERSION 3.22)
project(01_hello CXX)
include(../cmake/Stage.cmake)
