/* The second file of flow.c. */
int steps(int n);

int steps(int n) {
  if (n < 3) { /* small */
    return 0;  /* early */
  }
  int sum = 0;                  /* begin */
  for (int i = 0; i < n; i++) { /* inner */
    if (i == 6) {               /* test */
      goto done;                /* jump */
    }
    sum += i; /* add */
  }
  sum++; /* through */
done:
  return sum; /* late */
}
