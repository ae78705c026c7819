! Nonlinear heat conduction in a plasma, with a conductivity that goes as T**(5/2).
module conduction
  use kinds, only: wp
  implicit none
  private
  public :: set_spacing, conduct

  real(wp), parameter :: kappa0 = 1.0e-2_wp
  real(wp) :: dx

contains

  subroutine set_spacing(length, cells)
    real(wp), intent(in) :: length
    integer, intent(in) :: cells
    dx = length / cells
  end subroutine set_spacing

  ! The flux through the face between two cells.
  pure real(wp) function flux(t_here, t_there)
    real(wp), intent(in) :: t_here, t_there
    real(wp) :: t_face
    t_face = 0.5_wp * (t_here + t_there)
    flux = kappa0 * t_face**2 * sqrt(t_face) * (t_there - t_here) / dx
  end function flux

  ! The rate of heating. The temperature has one layer of ghost cells.
  subroutine conduct(nx, ny, temp, rho, &
                     dtdt)
    integer, intent(in) :: nx, ny
    real(wp), intent(in) :: temp(0:nx+1, 0:ny+1)
    real(wp), dimension(nx, ny), intent(in) :: rho
    real(wp), dimension(nx, ny), intent(out) :: dtdt
    integer :: i, j

    do j = 1, ny
      do i = 1, nx
        dtdt(i, j) = (flux(temp(i, j), temp(i-1, j)) + flux(temp(i, j), temp(i+1, j)) &
                    + flux(temp(i, j), temp(i, j-1)) + flux(temp(i, j), temp(i, j+1))) &
                    / (rho(i, j) * dx)
      end do
    end do
  end subroutine conduct

end module conduction

program hot_spot
  use kinds
  use conduction
  implicit none
  integer, parameter :: n = 2048
  real(wp), allocatable :: temp(:, :), rho(:, :), dtdt(:, :)

  allocate (temp(0:n+1, 0:n+1), rho(n, n), dtdt(n, n))
  call set_spacing(20.48_wp, n)
  temp = 1.0_wp
  temp(n/2, n/2) = 10.0_wp
  rho = 1.0_wp
  call conduct(n, n, temp, rho, dtdt)
  print *, 'cooling rate of the hot spot: ', dtdt(n/2, n/2)
end program hot_spot
