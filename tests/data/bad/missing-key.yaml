tables:
  - name: A
