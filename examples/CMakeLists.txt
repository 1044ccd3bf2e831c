# A project of its own, as an embedder's would be.
cmake_minimum_required(VERSION 3.22)
project(tour LANGUAGES CXX)

set(QE_GIT_URL "" CACHE STRING "Build qe from this repository, instead of using an installed one")
if(QE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(qe GIT_REPOSITORY ${QE_GIT_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(qe)
else()
  find_package(qe 0.1 REQUIRED)
endif()

add_executable(tour tour.cc)
target_link_libraries(tour PRIVATE qe::qe)
