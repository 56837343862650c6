/* ./plain END solves up to that time, prints nothing and exits with 0. */
#include "model.h"

int main(int argc, char** argv) {
  return solve(create(), argc > 1 ? strtod(argv[1], NULL) : 100) < 0;
}
