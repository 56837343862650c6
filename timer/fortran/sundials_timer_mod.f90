! The timers for Fortran. sundials/sundials_timer.h says what each procedure does.
!
! Names and texts are Fortran strings, whose trailing blanks do not count.
!
! SPDX-License-Identifier: BSD-3-Clause
module sundials_timer_mod
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_long_long, c_null_char
  use, intrinsic :: iso_fortran_env, only: output_unit
  implicit none
  private

  public :: SUNTimer_Register, SUNTimer_Start, SUNTimer_Stop, SUNTimer_Seconds, SUNTimer_Calls
  public :: SUNTimer_Enable, SUNTimer_Reset, SUNTimer_SetLabel, SUNTimer_SetValue
  public :: SUNTimer_SetComponentName, SUNTimer_Write, PrintTimings

  integer(c_int), parameter, public :: SUNTIMER_SUCCESS = 0, SUNTIMER_ERR_OFF = -1, &
    SUNTIMER_ERR_ARGUMENT = -2, SUNTIMER_ERR_LIMIT = -3, SUNTIMER_ERR_MEMORY = -4, &
    SUNTIMER_ERR_FORMAT = -5, SUNTIMER_ERR_WRITE = -6

  interface
    subroutine SUNTimer_Start(id) bind(C, name="SUNTimer_Start")
      import :: c_int
      integer(c_int), value :: id
    end subroutine

    real(c_double) function SUNTimer_Seconds(id) bind(C, name="SUNTimer_Seconds")
      import :: c_double, c_int
      integer(c_int), value :: id
    end function

    integer(c_long_long) function SUNTimer_Calls(id) bind(C, name="SUNTimer_Calls")
      import :: c_int, c_long_long
      integer(c_int), value :: id
    end function

    subroutine SUNTimer_Reset() bind(C, name="SUNTimer_Reset")
    end subroutine

    integer(c_int) function c_register(name) bind(C, name="SUNTimer_Register")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: name(*)
    end function

    real(c_double) function c_stop(id) bind(C, name="SUNTimer_Stop")
      import :: c_double, c_int
      integer(c_int), value :: id
    end function

    subroutine c_enable(on) bind(C, name="SUNTimer_Enable")
      import :: c_int
      integer(c_int), value :: on
    end subroutine

    integer(c_int) function c_set_label(key, text) bind(C, name="SUNTimer_SetLabel")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: key(*), text(*)
    end function

    integer(c_int) function c_set_value(key, number) bind(C, name="SUNTimer_SetValue")
      import :: c_char, c_double, c_int
      character(kind=c_char), intent(in) :: key(*)
      real(c_double), value :: number
    end function

    integer(c_int) function c_set_component_name(offset, name) &
        bind(C, name="SUNTimer_SetComponentName")
      import :: c_char, c_int, c_long_long
      integer(c_long_long), value :: offset
      character(kind=c_char), intent(in) :: name(*)
    end function

    integer(c_int) function c_write(path) bind(C, name="SUNTimer_Write")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: path(*)
    end function

    subroutine c_print_timings() bind(C, name="SUNTimer_ClassicPrint")
    end subroutine
  end interface

contains

  integer(c_int) function SUNTimer_Register(name)
    character(*), intent(in) :: name
    SUNTimer_Register = c_register(trim(name)//c_null_char)
  end function

  ! A subroutine, since Fortran cannot ignore a result. `seconds` are those of the visit.
  subroutine SUNTimer_Stop(id, seconds)
    integer(c_int), intent(in) :: id
    real(c_double), intent(out), optional :: seconds
    real(c_double) :: visit
    visit = c_stop(id)
    if (present(seconds)) seconds = visit
  end subroutine

  subroutine SUNTimer_Enable(on)
    logical, intent(in) :: on
    call c_enable(merge(1_c_int, 0_c_int, on))
  end subroutine

  integer(c_int) function SUNTimer_SetLabel(key, text)
    character(*), intent(in) :: key, text
    SUNTimer_SetLabel = c_set_label(trim(key)//c_null_char, trim(text)//c_null_char)
  end function

  integer(c_int) function SUNTimer_SetValue(key, number)
    character(*), intent(in) :: key
    real(c_double), intent(in) :: number
    SUNTimer_SetValue = c_set_value(trim(key)//c_null_char, number)
  end function

  ! `offset` counts from 0, as the report does: y(1) has the offset 0.
  integer(c_int) function SUNTimer_SetComponentName(offset, name)
    integer, intent(in) :: offset
    character(*), intent(in) :: name
    SUNTimer_SetComponentName = &
      c_set_component_name(int(offset, c_long_long), trim(name)//c_null_char)
  end function

  integer(c_int) function SUNTimer_Write(path)
    character(*), intent(in) :: path
    SUNTimer_Write = c_write(trim(path)//c_null_char)
  end function

  ! Fortran and C each buffer their output, so what the program has printed goes first.
  subroutine PrintTimings()
    flush (output_unit)
    call c_print_timings()
  end subroutine

end module
