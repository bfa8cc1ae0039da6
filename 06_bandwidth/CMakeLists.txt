cmake_minimum_required(VERSION 3.22)
project(06_bandwidth CXX)
include(../cmake/Stage.cmake)
