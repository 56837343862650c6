/* CSV as RFC 4180 has it, safe to open in a spreadsheet. */
#ifndef SUNTIMER_CSV_H
#define SUNTIMER_CSV_H

#include <stdio.h>

/* Prints a text field. One that a spreadsheet would take for a formula gets a leading '. */
void putCsvText(const char* text, FILE* stream);

/* Prints a comma and a number; for NaN, the comma alone. */
void putCsvNumber(double value, FILE* stream);

#endif
