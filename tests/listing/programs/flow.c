/* Loops, branches, a goto and an early return. The tests find lines by their closing comments. */
int steps(int n);

int main(void) {
  int k = 0;
  /* clang-format off */
  for (int u = 1; u <= 5000; u++) if (u % 2) k++; /* odd */
  /* clang-format on */
  for (int n = 0; n < 10; n++) { /* outer */
    k += steps(n);               /* call */
  }
  if (k < 0) { /* check */
    return 1;  /* never */
  }
  return 0; /* end */
}
