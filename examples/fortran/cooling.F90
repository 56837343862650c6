! A hot and a cold body exchange heat. CVODE's work is timed unaided; the model adds a timer of
! its own, names its components, and writes the run file cooling.json.
module cooling_model
  use, intrinsic :: iso_c_binding
#if SUNDIALS_MAJOR >= 7
  use fsundials_core_mod
#else
  use fsundials_context_mod
  use fsundials_linearsolver_mod
  use fsundials_matrix_mod
  use fsundials_nvector_mod
#endif
  use sundials_timer_mod
  implicit none

  integer(c_int) :: flux_timer

contains

  integer(c_int) function rhs(t, y, ydot, user_data) bind(C)
    real(c_double), value :: t
    type(N_Vector) :: y, ydot
    type(c_ptr), value :: user_data
    real(c_double), pointer :: temperature(:), rate(:)
    real(c_double) :: flux

    temperature => FN_VGetArrayPointer(y)
    rate => FN_VGetArrayPointer(ydot)
    call SUNTimer_Start(flux_timer)
    flux = temperature(1) - temperature(2)
    call SUNTimer_Stop(flux_timer)
    rate(1) = -flux
    rate(2) = flux
    rhs = 0
  end function

end module

program cooling
  use cooling_model
  use fcvode_mod
  use fnvector_serial_mod
  use fsunlinsol_dense_mod
  use fsunmatrix_dense_mod
  implicit none

  integer(c_int64_t), parameter :: n = 2
  real(c_double) :: temperature(n) = [400, 300], t(1)
  integer(c_long) :: evaluations(1)
  type(c_ptr) :: context, cvode
  type(N_Vector), pointer :: y
  type(SUNMatrix), pointer :: matrix
  type(SUNLinearSolver), pointer :: solver

  flux_timer = SUNTimer_Register("heat flux")
  call check(SUNTimer_SetLabel("model", "two bodies"))
  call check(SUNTimer_SetComponentName(0, "hot body"))
  call check(SUNTimer_SetComponentName(1, "cold body"))

#if SUNDIALS_MAJOR >= 7
  call check(FSUNContext_Create(SUN_COMM_NULL, context))
#else
  call check(FSUNContext_Create(c_null_ptr, context))
#endif
  y => FN_VMake_Serial(n, temperature, context)
  matrix => FSUNDenseMatrix(n, n, context)
  solver => FSUNLinSol_Dense(y, matrix, context)
  cvode = FCVodeCreate(CV_BDF, context)
  call check(FCVodeInit(cvode, c_funloc(rhs), 0d0, y))
  call check(FCVodeSStolerances(cvode, 1d-8, 1d-8))
  call check(FCVodeSetLinearSolver(cvode, solver, matrix))
  call check(FCVode(cvode, 1d0, y, t, CV_NORMAL))
  call check(FCVodeGetNumRhsEvals(cvode, evaluations))

  print '(a, f8.3, a, i0, a)', "The hot body has", temperature(1), " K after ", evaluations(1), &
    " evaluations."
  print '(a, i0, a, es9.2, a)', "The heat flux took ", SUNTimer_Calls(flux_timer), " calls and", &
    SUNTimer_Seconds(flux_timer), " s."
  call PrintTimings()
  call check(SUNTimer_SetValue("error", abs(temperature(1) - (350 + 50*exp(-2d0)))))
  call check(SUNTimer_Write("cooling.json"))

  call FCVodeFree(cvode)
  call check(FSUNLinSolFree(solver))
  call FSUNMatDestroy(matrix)
  call FN_VDestroy(y)
  call check(FSUNContext_Free(context))

contains

  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status < 0) error stop "a call of SUNDIALS failed"
  end subroutine

end program
