name: Orders
tables: []
