// What nearly every test includes. A quick build reads it once, and puts it in front of them all.
#pragma once

#include <filesystem>
#include <map>
#include <regex>
#include <set>

#include "catch.hpp"
