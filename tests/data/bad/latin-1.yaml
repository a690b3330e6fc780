name: Café
tables: []
