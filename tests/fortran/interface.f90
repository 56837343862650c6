! What the example does not use of the module. Stops with a message at the first wrong result.
program interface
  use, intrinsic :: iso_c_binding
  use sundials_timer_mod
  implicit none

  character(20) :: padded = "sweep"
  integer(c_int) :: id
  real(c_double) :: seconds

  id = SUNTimer_Register(padded)
  if (id < 0 .or. id /= SUNTimer_Register("sweep")) error stop "trailing blanks count"
  if (SUNTimer_Register("   ") /= SUNTIMER_ERR_ARGUMENT) error stop "a blank name is taken"
  if (SUNTimer_Write("run.doc") /= SUNTIMER_ERR_FORMAT) error stop "any extension is taken"
  if (SUNTimer_SetComponentName(-1, "x") /= SUNTIMER_ERR_ARGUMENT) error stop "any offset is taken"

  call SUNTimer_Start(id)
  call execute_command_line("sleep 0.02")
  call SUNTimer_Stop(id, seconds)
  if (seconds < 0.019 .or. abs(SUNTimer_Seconds(id)/seconds - 1) > 0.05) error stop "wrong seconds"

  call SUNTimer_Enable(.false.)
  call SUNTimer_Start(id)
  call SUNTimer_Stop(id)
  call SUNTimer_Enable(.true.)
  if (SUNTimer_Calls(id) /= 1) error stop "a visit counts while recording is off"

  call SUNTimer_Reset()
  if (SUNTimer_Calls(id) /= 0) error stop "a reset keeps the calls"
  call SUNTimer_Start(id)
  call SUNTimer_Stop(id)
  if (SUNTimer_Calls(id) /= 1) error stop "recording stays off"
end program
