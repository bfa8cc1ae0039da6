cmake_minimum_required(VERSION 3.22)
project(02_vector_add CXX)
include(../cmake/Stage.cmake)
