qe_python_tool(update)
