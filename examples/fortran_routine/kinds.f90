module kinds
  implicit none
  integer, parameter :: wp = selected_real_kind(15, 307)
end module kinds
