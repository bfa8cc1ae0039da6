cmake_minimum_required(VERSION 3.22)
project(16_gpt2 CXX)
include(../cmake/Stage.cmake)
