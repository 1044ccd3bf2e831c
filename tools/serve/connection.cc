#include "tools/serve/connection.h"

#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace qe::tools::serve {
namespace {

constexpr size_t kMostHeaderBytes = size_t{64} << 10;
// An idle connection occupies a thread, so it is not kept for long.
constexpr std::chrono::seconds kIdleTime(5);
constexpr std::chrono::seconds kTimeToArrive(10);
constexpr std::chrono::seconds kTimeToBeSent(60);

void DescribeEnd(int (*get_name)(int, sockaddr*, socklen_t*), int socket, std::string& ip,
                 int& port) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> service{};
  if (get_name(socket, address, &size) != 0 ||
      getnameinfo(address, size, host.data(), host.size(), service.data(), service.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    return;
  }
  ip = host.data();
  port = std::stoi(service.data());
}

}  // namespace

Connection::Connection(int socket, const std::atomic<bool>& stopping)
    : socket_(socket), stopping_(stopping) {}

Connection::~Connection() { close(socket_); }

bool Connection::Await(int16_t events, Clock::time_point deadline) const {
  constexpr int kMillisBetweenChecks = 100;
  pollfd watched{socket_, events, 0};
  while (!stopping_ && Clock::now() < deadline) {
    if (poll(&watched, 1, kMillisBetweenChecks) > 0) return true;
  }
  return false;
}

bool Connection::Fill() {
  while (unread_.empty() && Await(POLLIN, read_deadline_)) {
    const ssize_t size = recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) break;
    if (size > 0) unread_ = {buffer_.data(), static_cast<size_t>(size)};
  }
  return !unread_.empty();
}

bool Connection::AwaitRequest() {
  read_deadline_ = Clock::now() + kIdleTime;
  if (stopping_ || !Fill()) return false;
  read_deadline_ = Clock::now() + kTimeToArrive;
  write_deadline_.reset();
  taken_ = 0;
  most_taken_ = kMostHeaderBytes;
  return true;
}

void Connection::StartBody() {
  taken_ = 0;
  most_taken_ = 2 * kMostBodyBytes;  // A body that comes in chunks has lines between them.
}

void Connection::DiscardInput() {
  shutdown(socket_, SHUT_WR);
  read_deadline_ = Clock::now() + std::chrono::seconds(1);
  while (Fill()) unread_ = {};
}

ssize_t Connection::read(char* bytes, size_t size) {
  if (taken_ >= most_taken_ || !Fill()) return -1;
  size = unread_.copy(bytes, size);
  unread_.remove_prefix(size);
  taken_ += size;
  return static_cast<ssize_t>(size);
}

ssize_t Connection::write(const char* bytes, size_t size) {
  if (!write_deadline_) write_deadline_ = Clock::now() + kTimeToBeSent;
  for (size_t done = 0; done < size;) {
    const ssize_t sent = send(socket_, bytes + done, size - done, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0) {
      done += sent;
    } else if ((errno != EAGAIN && errno != EINTR) || !Await(POLLOUT, *write_deadline_)) {
      return -1;
    }
  }
  return static_cast<ssize_t>(size);
}

void Connection::get_remote_ip_and_port(std::string& ip, int& port) const {
  DescribeEnd(getpeername, socket_, ip, port);
}

void Connection::get_local_ip_and_port(std::string& ip, int& port) const {
  DescribeEnd(getsockname, socket_, ip, port);
}

}  // namespace qe::tools::serve
