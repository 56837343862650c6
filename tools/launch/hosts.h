/* What a run needs whose ranks may be on other hosts. */
#ifndef SUNTIMER_LAUNCH_HOSTS_H
#define SUNTIMER_LAUNCH_HOSTS_H

/* Whether the command has one of MPI's launchers with an option that names hosts, or Slurm's. */
int namesHosts(char* const* argv);

/* The folder that the user has named, or else the home folder for a command that names hosts, since
 * they usually share it. NULL leaves the choice to makeRunFolder. */
const char* sharedFolderFor(const char* named, char* const* argv);

/* Where this process is itself a rank, the other ranks of its job report to other commands. So its
 * program is not to wait for them. */
void excuseOwnJob(const char* run_folder);

/* Says which jobs had ranks that were not reached. */
void noteMissingRanks(const char* run_folder);

#endif
