qe_python_tool(update)
install(DIRECTORY helpers DESTINATION share/qe/python/update USE_SOURCE_PERMISSIONS)
