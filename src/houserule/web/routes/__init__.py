"""The server's private addresses, a module for each page. They read requests and leave the work to the club."""
