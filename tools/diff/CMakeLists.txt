qe_python_tool(diff)
