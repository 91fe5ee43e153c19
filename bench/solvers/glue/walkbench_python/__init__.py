"""The parts of driver.py. They need Python 3.9 and its standard library, and use NumPy only once the user has."""
