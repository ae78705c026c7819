#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace hone {

// An amount of something, of which threads hold shares for a while.
class Quota {
 public:
  explicit Quota(double amount) : left_(amount) {}

  class Share {
   public:
    // Waits until that much is left, or no other share is out. Smaller ones do not overtake it.
    Share(Quota& quota, double amount) : quota_(quota), amount_(amount) {
      const std::lock_guard first_in_line(quota.line_);
      std::unique_lock lock(quota.mutex_);
      quota.returned_.wait(lock, [&] { return amount <= quota.left_ || quota.shares_ == 0; });
      quota.left_ -= amount;
      ++quota.shares_;
    }
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() {
      const std::lock_guard lock(quota_.mutex_);
      quota_.left_ += amount_;
      --quota_.shares_;
      quota_.returned_.notify_all();
    }

   private:
    Quota& quota_;
    double amount_;
  };

 private:
  std::mutex line_;
  std::mutex mutex_;
  std::condition_variable returned_;
  double left_;
  size_t shares_ = 0;
};

}  // namespace hone
