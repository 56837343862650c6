/* The names of SUNDIALS' functions as a stack shows them, from release 2.5 on. */
#ifndef SUNTIMER_SUNDIALS_FRAMES_H
#define SUNTIMER_SUNDIALS_FRAMES_H

typedef enum {
  SUNTIMER_FRAME_ENTRY,        /* runs a solver */
  SUNTIMER_FRAME_INTEGRATOR,   /* a callback that it calls is the program's function */
  SUNTIMER_FRAME_JACOBIAN,     /* forms a Jacobian, or has the program form it */
  SUNTIMER_FRAME_LINEAR_SETUP, /* of a linear solver; a callback that it calls is the Jacobian */
  SUNTIMER_FRAME_LINEAR,       /* of a linear solver, as is all that it calls */
  SUNTIMER_FRAME_HELPER        /* works for its caller, as does all that it calls */
} sunTimerFrameRole;

/* ROW(role, patterns): the first row with a pattern that fits counts. Patterns are those of a
 * shell, with spaces between them. Only an entry is known for SUNDIALS' outside a solver. */
#define SUNTIMER_FRAMES(ROW)                                                                       \
  ROW(ENTRY, "CVode CVode[FB] IDASolve IDASolve[FB] IDACalcIC IDACalcICB IDACalcICBS KINSol")      \
  ROW(ENTRY, "ARKode ARKodeEvolve arkEvolve ARKStepEvolve ERKStepEvolve MRIStepEvolve")            \
  ROW(ENTRY, "SPRKStepEvolve")                                                                     \
  ROW(LINEAR, "*BBD*DQJac *BandP*DQJac *BBDPrecS* *BandPrecS* CVDiagS*")                           \
  ROW(JACOBIAN, "*DQJac *LsLinSys *LsLinSysB*Wrapper *lsJacB*Wrapper *LsJacB*Wrapper")             \
  ROW(LINEAR_SETUP, "*LsSetup *[DS]lsSetup")                                                       \
  ROW(LINEAR_SETUP, "cvDenseSetup cvBandSetup cvKLUSetup cvLapack*Setup")                          \
  ROW(LINEAR_SETUP, "IDADenseSetup IDABandSetup IDAKLUSetup idaLapack*Setup")                      \
  ROW(LINEAR_SETUP, "kinDenseSetup kinBandSetup kinKLUSetup kinLapack*Setup")                      \
  ROW(LINEAR, "cvLs* idaLs* arkLs* kinLs* *DlsSolve CVSp* cvSpils* IDASp* idaSpils* KINSp*")       \
  ROW(LINEAR, "cvDenseSolve cvBandSolve cvKLUSolve IDADenseSolve IDABandSolve IDAKLUSolve")        \
  ROW(LINEAR, "kinDenseSolve kinBand[Ss]olve kinKLUSolve cvLapack* idaLapack* kinLapack*")         \
  ROW(LINEAR, "*NlsLSolve* SUNLinSol* SUNMat* SUNDlsMat_* SMScaleAddNew_* Sp*Solve klu_*")         \
  ROW(LINEAR, "[Dd]enseGETR[FS] [Bb]andGBTR[FS] DenseCopy DenseScale BandCopy BandScale")          \
  ROW(LINEAR, "AddIdentity SetToZero dense[CS][oc][pa][yl]* band[CS][oc][pa][yl]*")                \
  ROW(HELPER, "N_V* V*_Serial V*_Parallel V*_OpenMP SUNR* RPower[IR] RSqrt RAbs SUNProfiler_*")    \
  ROW(HELPER, "SUNLogger_* SUNDenseMatrix_* SUNBandMatrix_* SUNSparseMatrix_* sunTimer*")          \
  ROW(HELPER, "SUNTimer*")                                                                         \
  ROW(INTEGRATOR, "CV[A-Z]* CVode* cv[A-Z]* IDA[A-Zfn]* idaNls* KIN[A-Z]* Anders[eo]nAcc*")        \
  ROW(INTEGRATOR, "ARK[A-Z]* ARKode* ark[A-Z]* ark_MRI* arkode[S_]* LBasis* SUN[A-Z]*")            \
  ROW(INTEGRATOR, "ERKStep* erkStep* MRIStep* mriStep* SPRKStep* sprkStep* LSRKStep* lsrkStep*")   \
  ROW(INTEGRATOR, "[Ss]plittingStep* [Ff]orcingStep* extSTS* __Butcher*")

#endif
