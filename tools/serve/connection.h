// A client's socket, with limits on each request's size and on the time that it takes to arrive.
// The HTTP library's own stream has neither: it would read headers without end.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <optional>
#include <string>

#include "httplib.h"

namespace qe::tools::serve {

class Connection final : public httplib::Stream {
 public:
  // It owns the socket. Every wait ends soon after `stopping` is set.
  Connection(int socket, const std::atomic<bool>& stopping);
  ~Connection() override;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Waits for a request to begin, and starts its limits. Returns false if none comes.
  bool AwaitRequest();
  // Says that the request's headers have been read.
  void StartBody();
  // How many bytes have been read since either of these two.
  size_t taken() const { return taken_; }
  // Closing a socket with unread bytes would destroy the reply before the client has read it.
  void DiscardInput();

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  ssize_t read(char* bytes, size_t size) override;
  ssize_t write(const char* bytes, size_t size) override;
  void get_remote_ip_and_port(std::string& ip, int& port) const override;
  void get_local_ip_and_port(std::string& ip, int& port) const override;
  int socket() const override { return socket_; }

 private:
  using Clock = std::chrono::steady_clock;

  bool Await(int16_t events, Clock::time_point deadline) const;
  bool Fill();

  int socket_;
  const std::atomic<bool>& stopping_;
  std::array<char, 8192> buffer_{};
  std::string_view unread_;  // In `buffer_`.
  size_t taken_ = 0;
  size_t most_taken_ = 0;
  Clock::time_point read_deadline_;
  std::optional<Clock::time_point> write_deadline_;
};

inline constexpr size_t kMostBodyBytes = size_t{1} << 20;

}  // namespace qe::tools::serve
