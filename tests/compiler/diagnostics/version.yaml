version: 2
