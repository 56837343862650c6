/* Put in front of a real core library, this makes it pass for the release MAJOR.MINOR. */
#ifndef MAJOR
#define MAJOR 8
#define MINOR 0
#endif

int SUNDIALSGetVersionNumber(int* major, int* minor, int* patch, char* label, int size) {
  *major = MAJOR;
  *minor = MINOR;
  *patch = 0;
  *label = '\0';
  return 0;
}
