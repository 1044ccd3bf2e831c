qe_python_package(against)
