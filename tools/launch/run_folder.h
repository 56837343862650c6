/* The private folder in which the processes of one run leave their results. */
#ifndef SUNTIMER_RUN_FOLDER_H
#define SUNTIMER_RUN_FOLDER_H

/* A folder of this host for temporary files, as a newly allocated real path. Where there is a
 * choice, it is one that a program does not touch when it empties or fills its current folder. */
char* localRoot(void);

/* Whether this process is part of a job of Slurm or its like, which may span hosts. */
int isBatchJob(void);

/* A new folder below `shared`, as a newly allocated real path; or NULL after a complaint. Without
 * `shared` it is below localRoot, but in a batch job, which may span hosts, in the home folder. */
char* makeRunFolder(const char* shared);

#endif
