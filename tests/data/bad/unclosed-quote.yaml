name: "Orders
tables: []
