cmake_minimum_required(VERSION 3.22)
project(14_tensor_cores CXX)
include(../cmake/Stage.cmake)
