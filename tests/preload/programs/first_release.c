/* With LIBRARY, a stand-in for the timer module of suntimer's first release, which is known by its
 * probe's name. Otherwise a program that asks that module a question. */
#include <stdio.h>

#ifdef LIBRARY
void SUNTimer_ProbeEnter(void) {}
long long SUNTimer_Calls(int id) { return 1000 + id; }
#else
long long SUNTimer_Calls(int id);

int main(void) {
  printf("{\"calls\": %lld}\n", SUNTimer_Calls(7));
  return 0;
}
#endif
