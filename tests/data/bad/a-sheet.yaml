table,record_length
A,100
