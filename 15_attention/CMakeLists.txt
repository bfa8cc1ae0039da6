cmake_minimum_required(VERSION 3.22)
project(15_attention CXX)
include(../cmake/Stage.cmake)
