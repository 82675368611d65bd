namespace row {
int first(const int *cells) { return cells[0]; }

// Undefined: the caller passes the same cell twice.
int exchange(int *__restrict to, int *__restrict from) {
  *to = 5;
  *from = 7;
  return *to;
}
}  // namespace row
