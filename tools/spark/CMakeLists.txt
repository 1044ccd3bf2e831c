qe_tool(spark main.cc csv_files.cc file_tables.cc job.cc spark_process.cc)
qe_python_package(spark)
