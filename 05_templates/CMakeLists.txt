cmake_minimum_required(VERSION 3.22)
project(05_templates CXX)
include(../cmake/Stage.cmake)
