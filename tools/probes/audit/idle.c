/* What a 32-bit program gets in place of the preload and audit libraries. Its loader would print
 * an error for each of those. This declines to audit, and does nothing else. */
unsigned int la_version(unsigned int version);

unsigned int la_version(unsigned int version) {
  (void)version;
  return 0;
}
