/* The results that a program prints, which --result picks out of its output. */
#ifndef SUNTIMER_PRINTED_H
#define SUNTIMER_PRINTED_H

#include <regex.h>

enum { MAX_RESULT_GROUPS = 32 };

/* All zeros has none. */
typedef struct {
  regex_t expressions[MAX_RESULT_GROUPS];
  int count, group_count;
} ResultPatterns;

typedef struct {
  double value;
  double last_place; /* the worth of its last digit; 0 for a whole number */
  int group;         /* counted through all patterns, from 0 */
} PrintedNumber;

typedef struct {
  PrintedNumber* numbers;
  int count;
} Printed;

/* Adds the value of one --result. Returns the exit status. */
int addResultPattern(ResultPatterns* patterns, const char* text);
void freeResultPatterns(ResultPatterns* patterns);

/* Adds the numbers that the groups capture in the lines of a file. */
void readPrinted(const ResultPatterns* patterns, const char* path, Printed* printed);

/* Gives each group its largest relative error, beyond what rounding explains. False if the two do
 * not have as many numbers from the same groups. */
int comparePrinted(const Printed* reference, const Printed* printed,
                   double errors[MAX_RESULT_GROUPS]);

#endif
