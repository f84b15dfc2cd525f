"""The service inside a browser, under Pyodide: its store, and the calls that the page makes."""
