# The Python module, for those who put this folder on PYTHONPATH rather than use pip.
install(DIRECTORY suntimer DESTINATION share/suntimer/python PATTERN __pycache__ EXCLUDE)
