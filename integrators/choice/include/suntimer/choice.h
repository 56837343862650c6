/* Chooses the linear solver and preconditioner of CVODE(S), IDA(S), ARKODE or KINSOL by name.
 *
 * A driver says once what it can offer, and then attaches a choice such as "klu" or
 * "spgmr+band:maxl=10:side=right". The environment variable SUNTIMER_SOLVER overrides it.
 *
 * SPDX-License-Identifier: BSD-3-Clause */
#ifndef SUNTIMER_CHOICE_H
#define SUNTIMER_CHOICE_H

#include <sundials/sundials_matrix.h>
#include <sundials/sundials_nvector.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Status results. */
#define SUNTIMER_CHOICE_SUCCESS 0
#define SUNTIMER_CHOICE_ERR_ARGUMENT (-2) /* a null pointer or a value out of range */
#define SUNTIMER_CHOICE_ERR_MEMORY (-4)
#define SUNTIMER_CHOICE_ERR_SYNTAX (-20)     /* the text names no choice */
#define SUNTIMER_CHOICE_ERR_IMPOSSIBLE (-21) /* the driver, package or build lacks something */
#define SUNTIMER_CHOICE_ERR_SUNDIALS (-22)   /* the integrator refused it */

typedef struct sunTimerChoice* SUNTimerChoice;

/* A choice for integrators whose state looks like `y`, or NULL. `y` must live until the last
 * attachment. Every function takes a NULL choice and returns an error, so it is enough to check
 * the attachment. */
SUNTimerChoice SUNTimerChoice_Create(N_Vector y);

/* Frees the choice with every solver and matrix that it attached, and sets it to NULL. */
void SUNTimerChoice_Free(SUNTimerChoice* choice);

/* Offers the right-hand side (in ARKODE its implicit part), or the residual. The Jacobian's
 * pattern and values are then found from it, wherever a choice needs more than was offered. */
int SUNTimerChoice_SetFunction(SUNTimerChoice choice,
                               int (*function)(sunrealtype t, N_Vector y, N_Vector fy, void* data));
int SUNTimerChoice_SetFunctionIDA(SUNTimerChoice choice,
                                  int (*residual)(sunrealtype t, N_Vector y, N_Vector yp,
                                                  N_Vector res, void* data));

/* Repeat what the integrator was told by SetConstraints and ARKodeSetPreRhsFn, which SUNDIALS lets
 * no one read back. The vector is copied. */
int SUNTimerChoice_SetConstraints(SUNTimerChoice choice, N_Vector constraints);
int SUNTimerChoice_SetPreRhsFn(SUNTimerChoice choice,
                               int (*hook)(sunrealtype t, N_Vector y, void* data));

/* Offers the Jacobian's half-bandwidths, for `band` and `+band`. */
int SUNTimerChoice_SetBandwidths(SUNTimerChoice choice, sunindextype upper, sunindextype lower);

/* Offers the sparse Jacobian's size and its format, CSC_MAT or CSR_MAT. */
int SUNTimerChoice_SetSparsity(SUNTimerChoice choice, sunindextype nonzeros, int format);

/* Offers callbacks for CVODE(S) or ARKODE, with the types of CVLsJacFn and its kin. `kind` is the
 * matrix that `jacobian` fills: SUNMATRIX_DENSE, SUNMATRIX_BAND or SUNMATRIX_SPARSE; offer each
 * that you have. `setup` may be NULL. */
int SUNTimerChoice_SetJacobian(SUNTimerChoice choice, SUNMatrix_ID kind,
                               int (*jacobian)(sunrealtype t, N_Vector y, N_Vector fy, SUNMatrix J,
                                               void* data, N_Vector, N_Vector, N_Vector));
int SUNTimerChoice_SetJacTimes(SUNTimerChoice choice,
                               int (*setup)(sunrealtype t, N_Vector y, N_Vector fy, void* data),
                               int (*times)(N_Vector v, N_Vector Jv, sunrealtype t, N_Vector y,
                                            N_Vector fy, void* data, N_Vector));
int SUNTimerChoice_SetPreconditioner(SUNTimerChoice choice,
                                     int (*setup)(sunrealtype t, N_Vector y, N_Vector fy,
                                                  sunbooleantype jok, sunbooleantype* jcur,
                                                  sunrealtype gamma, void* data),
                                     int (*solve)(sunrealtype t, N_Vector y, N_Vector fy,
                                                  N_Vector r, N_Vector z, sunrealtype gamma,
                                                  sunrealtype delta, int side, void* data));

/* Offers ARKODE's mass matrix, in place of ARKodeSetMassLinearSolver: as a dense, band or sparse
 * `matrix` that `mass` fills and that stays yours, or by its products. `setup` may be NULL. The
 * choice then brings the mass solver. ARKodeFree touches that, so free the choice after it. */
int SUNTimerChoice_SetMassMatrix(SUNTimerChoice choice, SUNMatrix matrix,
                                 int (*mass)(sunrealtype t, SUNMatrix M, void* data, N_Vector,
                                             N_Vector, N_Vector),
                                 sunbooleantype time_dependent);
int SUNTimerChoice_SetMassTimes(SUNTimerChoice choice, int (*setup)(sunrealtype t, void* data),
                                int (*times)(N_Vector v, N_Vector Mv, sunrealtype t, void* data),
                                void* data, sunbooleantype time_dependent);

/* Callbacks for IDA(S), with the types of IDALsJacFn and its kin. */
int SUNTimerChoice_SetJacobianIDA(SUNTimerChoice choice, SUNMatrix_ID kind,
                                  int (*jacobian)(sunrealtype t, sunrealtype cj, N_Vector y,
                                                  N_Vector yp, N_Vector res, SUNMatrix J,
                                                  void* data, N_Vector, N_Vector, N_Vector));
int SUNTimerChoice_SetJacTimesIDA(SUNTimerChoice choice,
                                  int (*setup)(sunrealtype t, N_Vector y, N_Vector yp, N_Vector res,
                                               sunrealtype cj, void* data),
                                  int (*times)(sunrealtype t, N_Vector y, N_Vector yp, N_Vector res,
                                               N_Vector v, N_Vector Jv, sunrealtype cj, void* data,
                                               N_Vector, N_Vector));
int SUNTimerChoice_SetPreconditionerIDA(
    SUNTimerChoice choice,
    int (*setup)(sunrealtype t, N_Vector y, N_Vector yp, N_Vector res, sunrealtype cj, void* data),
    int (*solve)(sunrealtype t, N_Vector y, N_Vector yp, N_Vector res, N_Vector r, N_Vector z,
                 sunrealtype cj, sunrealtype delta, void* data));

/* Offers the residual as an IDABBDLocalFn, from which IDA(S) builds `+band`. */
int SUNTimerChoice_SetLocalResidualIDA(SUNTimerChoice choice,
                                       int (*residual)(sunindextype length, sunrealtype t,
                                                       N_Vector y, N_Vector yp, N_Vector res,
                                                       void* data));

/* Offers the callbacks of a backward problem of CVODES, with the types of CVRhsFnB and its kin. */
int SUNTimerChoice_SetFunctionB(SUNTimerChoice choice,
                                int (*function)(sunrealtype t, N_Vector y, N_Vector yB, N_Vector fB,
                                                void* data));
int SUNTimerChoice_SetJacobianB(SUNTimerChoice choice, SUNMatrix_ID kind,
                                int (*jacobian)(sunrealtype t, N_Vector y, N_Vector yB, N_Vector fB,
                                                SUNMatrix JB, void* data, N_Vector, N_Vector,
                                                N_Vector));
int SUNTimerChoice_SetPreconditionerB(
    SUNTimerChoice choice,
    int (*setup)(sunrealtype t, N_Vector y, N_Vector yB, N_Vector fB, sunbooleantype jok,
                 sunbooleantype* jcur, sunrealtype gamma, void* data),
    int (*solve)(sunrealtype t, N_Vector y, N_Vector yB, N_Vector fB, N_Vector r, N_Vector z,
                 sunrealtype gamma, sunrealtype delta, int side, void* data));

/* The same for IDAS, with the types of IDAResFnB and its kin. */
int SUNTimerChoice_SetFunctionIDAB(SUNTimerChoice choice,
                                   int (*residual)(sunrealtype t, N_Vector y, N_Vector yp,
                                                   N_Vector yB, N_Vector ypB, N_Vector resB,
                                                   void* data));
int SUNTimerChoice_SetJacobianIDAB(SUNTimerChoice choice, SUNMatrix_ID kind,
                                   int (*jacobian)(sunrealtype t, sunrealtype cj, N_Vector y,
                                                   N_Vector yp, N_Vector yB, N_Vector ypB,
                                                   N_Vector resB, SUNMatrix JB, void* data,
                                                   N_Vector, N_Vector, N_Vector));
int SUNTimerChoice_SetPreconditionerIDAB(
    SUNTimerChoice choice,
    int (*setup)(sunrealtype t, N_Vector y, N_Vector yp, N_Vector yB, N_Vector ypB, N_Vector resB,
                 sunrealtype cj, void* data),
    int (*solve)(sunrealtype t, N_Vector y, N_Vector yp, N_Vector yB, N_Vector ypB, N_Vector resB,
                 N_Vector r, N_Vector z, sunrealtype cj, sunrealtype delta, void* data));

/* The same for KINSOL, with the types of KINSysFn, KINLsJacFn and their kin. */
int SUNTimerChoice_SetFunctionKIN(SUNTimerChoice choice,
                                  int (*function)(N_Vector u, N_Vector f, void* data));
int SUNTimerChoice_SetJacobianKIN(SUNTimerChoice choice, SUNMatrix_ID kind,
                                  int (*jacobian)(N_Vector u, N_Vector f, SUNMatrix J, void* data,
                                                  N_Vector, N_Vector));
int SUNTimerChoice_SetJacTimesKIN(SUNTimerChoice choice,
                                  int (*times)(N_Vector v, N_Vector Jv, N_Vector u,
                                               sunbooleantype* new_u, void* data));
int SUNTimerChoice_SetPreconditionerKIN(SUNTimerChoice choice,
                                        int (*setup)(N_Vector u, N_Vector u_scale, N_Vector f,
                                                     N_Vector f_scale, void* data),
                                        int (*solve)(N_Vector u, N_Vector u_scale, N_Vector f,
                                                     N_Vector f_scale, N_Vector v, void* data));

/* Repeat KINSol's u_scale, which is not copied and must live until the last solve; the value of
 * KINSetRelErrFunc; and that the strategy is KIN_PICARD. */
int SUNTimerChoice_SetScaleKIN(SUNTimerChoice choice, N_Vector u_scale);
int SUNTimerChoice_SetRelErrFuncKIN(SUNTimerChoice choice, sunrealtype error);
int SUNTimerChoice_SetPicardKIN(SUNTimerChoice choice);

/* Applies the option m_aa of the text that will be attached. Call it once, right before KINInit. */
int SUNTimerChoice_PrepareKINSOL(SUNTimerChoice choice, void* kinsol_mem, const char* text);

/* Gives an integrator the linear solver that SUNTIMER_SOLVER names or, where that is unset or
 * blank, `text`. Call it after the user data is set, and before the first step or right after a
 * ReInit. It sets the run's label "solver".
 *
 * A failure prints one line on stderr. After a bad or impossible choice the integrator is as it
 * was. Before SUNDIALS 7.1, `arkode_mem` must be ARKStep's. */
int SUNTimerChoice_AttachCVode(SUNTimerChoice choice, void* cvode_mem, const char* text);
int SUNTimerChoice_AttachIDA(SUNTimerChoice choice, void* ida_mem, const char* text);
int SUNTimerChoice_AttachARKode(SUNTimerChoice choice, void* arkode_mem, const char* text);
int SUNTimerChoice_AttachKINSOL(SUNTimerChoice choice, void* kinsol_mem, const char* text);

/* The same for the backward problem `which` of an integrator, after its InitB. It needs a choice of
 * its own, which was created for the backward state. */
int SUNTimerChoice_AttachCVodeB(SUNTimerChoice choice, void* cvode_mem, int which,
                                const char* text);
int SUNTimerChoice_AttachIDAB(SUNTimerChoice choice, void* ida_mem, int which, const char* text);

/* What was attached last, in its standard spelling; "" before that. It belongs to the choice. */
const char* SUNTimerChoice_Name(SUNTimerChoice choice);

#ifdef __cplusplus
}
#endif

#endif
