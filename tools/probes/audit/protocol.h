/* What the command and its audit library in the program agree on. */
#ifndef SUNTIMER_AUDIT_PROTOCOL_H
#define SUNTIMER_AUDIT_PROTOCOL_H

#define SUNDIALS_LIBRARY "libsundials_" /* how the names of SUNDIALS' libraries begin */

/* Variables: the command's path, and the folder of the patched libraries, which may be empty. */
#define AUDIT_COMMAND "SUNTIMER_AUDIT_COMMAND"
#define AUDIT_LIBRARIES "SUNTIMER_AUDIT_LIBRARIES"

/* `COMMAND AUDIT_OPTION LIBRARY DESCRIPTOR` judges the SUNDIALS of a library, and writes one of
 * these bytes to the descriptor. A LIBRARY without a slash was not found. */
#define AUDIT_OPTION "--judge-library"
typedef enum { VERDICT_KEEP = 'k', VERDICT_REPLACE = 'r', VERDICT_REFUSE = 'x' } Verdict;

/* glibc's setting for its spare thread-local storage, its default, and what we add; in bytes.
 * restart.c says why. */
#define TLS_TUNABLE "glibc.rtld.optional_static_tls="
enum { TLS_DEFAULT = 512, TLS_ALLOWANCE = 1024 };

#endif
