/* Numbers as reports spell them. Each macro's text lasts until the end of the enclosing block. */
#ifndef SUNTIMER_FIGURES_H
#define SUNTIMER_FIGURES_H

enum { SUNTIMER_FIGURE_SIZE = 64 };

#define SUNTIMER_FIGURE ((char[SUNTIMER_FIGURE_SIZE]){0})
#define SUNTIMER_SECONDS(seconds) sunTimerSpellSeconds(SUNTIMER_FIGURE, seconds)
#define SUNTIMER_DURATION(seconds) sunTimerSpellDuration(SUNTIMER_FIGURE, seconds)
#define SUNTIMER_PERCENT(share) sunTimerSpellPercent(SUNTIMER_FIGURE, share)
#define SUNTIMER_COUNT(count) sunTimerSpellCount(SUNTIMER_FIGURE, count)
#define SUNTIMER_VALUE(value) sunTimerSpellValue(SUNTIMER_FIGURE, value)
#define SUNTIMER_SPAN(begin, end) sunTimerSpellSpan(SUNTIMER_FIGURE, begin, end)

#if defined(__GNUC__) && !defined(_WIN32)
#define SUNTIMER_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define SUNTIMER_PRINTF(text, first)
#endif

/* part / whole, held between 0 and 1; 0 where that is undefined. */
double sunTimerShare(double part, double whole);

/* Three digits and a unit from "ns" to "s". */
const char* sunTimerSpellSeconds(char* text, double seconds);

/* An estimate of a long time, rounded up to whole units from "s" to "years". */
const char* sunTimerSpellDuration(char* text, double seconds);

/* "12.3%". What is more than nothing never reads as 0. */
const char* sunTimerSpellPercent(char* text, double share);

/* A whole number in full; a mean of counts with one decimal. */
const char* sunTimerSpellCount(char* text, double count);

/* A user's number: whole ones in full, others with six digits. */
const char* sunTimerSpellValue(char* text, double value);

/* "1.5 to 2", with as many digits as it takes to tell the ends apart. */
const char* sunTimerSpellSpan(char* text, double begin, double end);

#endif
