qe_python_tool(test)
