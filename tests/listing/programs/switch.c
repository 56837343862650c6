/* Calls steps(4) with tracing off, between two calls with it on. */
#include <suntimer/trace.h>

int steps(int n);

int main(void) {
  steps(0);
  SUNTimer_EnableTrace(0);
  steps(4);
  SUNTimer_EnableTrace(1);
  return steps(1);
}
