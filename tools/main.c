/* The suntimer command. All of its work is in the library beside this file. */
#include "verbs.h"

int main(int argc, char** argv) { return runCommandLine(argc, argv); }
