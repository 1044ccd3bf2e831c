#include "tools/serve/http_server.h"

#include <sys/socket.h>

#include <future>
#include <list>

#include "absl/cleanup/cleanup.h"
#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/serve/connection.h"
#include "tools/shared/command_line.h"

namespace qe::tools::serve {
namespace {

// Each has a thread. Further connections wait for one of these to close.
constexpr size_t kMostConnections = 128;

// The library's own pool would keep all of its threads, each with memory of its own, and would
// accept connections without limit.
class ConnectionThreads final : public httplib::TaskQueue {
 public:
  void enqueue(std::function<void()> serve) override {
    const auto has_ended = [](const std::future<void>& thread) {
      return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    for (running_.remove_if(has_ended); running_.size() >= kMostConnections;
         running_.remove_if(has_ended)) {
      running_.front().wait_for(std::chrono::milliseconds(1));
    }
    try {
      running_.push_back(std::async(std::launch::async, serve));
    } catch (const std::system_error&) {
      serve();  // The system has no thread to spare.
    }
  }
  void shutdown() override { running_.clear(); }

 private:
  std::list<std::future<void>> running_;
};

void Send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_header("X-Content-Type-Options", "nosniff");
  const auto kept = std::make_shared<const Reply>(std::move(reply));
  response.set_content_provider(kept->body.size(), kept->content_type,
                                [kept](size_t offset, size_t size, httplib::DataSink& sink) {
                                  return sink.write(kept->body.data() + offset, size);
                                });
}

// It is unknown for a body that comes in chunks.
std::optional<size_t> BodySizeOf(const httplib::Request& request) {
  if (request.has_header("Transfer-Encoding")) return std::nullopt;
  if (!request.has_header("Content-Length")) return 0;
  return ParseCount(request.get_header_value("Content-Length"));
}

Refusal TooLarge() {
  return {413, "bad_data", fmt::format("a request's body may have {} bytes", kMostBodyBytes)};
}

}  // namespace

HttpServer::HttpServer(Api& api, std::vector<std::string> hosts, const std::atomic<bool>& stopping)
    : api_(api), hosts_(std::move(hosts)), stopping_(stopping) {
  new_task_queue = [] { return std::make_unique<ConnectionThreads>().release(); };
  set_tcp_nodelay(true);
  set_keep_alive_max_count(UINT32_MAX);
  // By default, the library would share its port with another server, and get half the requests.
  set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    const std::optional<Refusal> refusal = Screen(request);
    if (!refusal && request.method == "POST") return HandlerResponse::Unhandled;
    if (BodySizeOf(request) != 0) response.set_header("Connection", "close");
    Send(refusal ? refusal->ToReply() : Answer(request, ""), response);
    return HandlerResponse::Handled;
  });
  Post(R"([\s\S]*)",
       [this](const httplib::Request& request, httplib::Response& response,
              const httplib::ContentReader& read) { Send(AnswerPost(request, read), response); });
  // What the library refuses by itself has no body yet.
  set_error_handler(HandlerWithResponse([](const httplib::Request&, httplib::Response& response) {
    if (response.has_header("Content-Type")) return HandlerResponse::Unhandled;
    const Refusal refusal = response.status >= 500
                                ? Refusal{response.status, "internal", "the request failed"}
                                : Refusal{response.status, "bad_data",
                                          "the request is malformed, or its head is too long"};
    response.set_header("Connection", "close");
    response.set_content(refusal.ToReply().body, "application/json");
    response.set_header("Content-Length", std::to_string(response.body.size()));
    return HandlerResponse::Unhandled;
  }));
}

std::optional<int> HttpServer::Bind(const Address& address) {
  int port = address.port.value_or(0);
  if (port == 0) {
    port = bind_to_any_port(address.host);
  } else if (!bind_to_port(address.host, port)) {
    port = -1;
  }
  // The library leaves room for only five waiting connections, and a dashboard opens more at once.
  if (port < 0 || ::listen(svr_sock_, SOMAXCONN) != 0) return std::nullopt;
  return port;
}

bool HttpServer::Serve() {
  std::future<bool> served = std::async(std::launch::async, [this] { return listen_after_bind(); });
  for (bool has_stopped = false;
       served.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready;) {
    if (stopping_ && is_running() && !std::exchange(has_stopped, true)) stop();
  }
  return served.get();
}

bool HttpServer::process_and_close_socket(int socket) try {
  Connection connection(socket, stopping_);
  ++connections_;
  const absl::Cleanup leave = [this] { --connections_; };
  while (connection.AwaitRequest()) {
    std::optional<size_t> body_size;
    const auto prepare = [&](httplib::Request& request) {
      connection.StartBody();
      body_size = BodySizeOf(request);
      if (!body_size) request.headers.emplace("Connection", "close");
      // An answer is sent whole and as it is.
      request.ranges.clear();
      request.headers.erase("Accept-Encoding");
    };
    // When all threads are taken, this one makes way for a connection that may be waiting.
    const bool is_last = connections_ >= kMostConnections;
    bool client_closes = false;
    if (!process_request(connection, is_last, client_closes, prepare)) return false;
    // The rest of a body that was not read must not be taken for the next request.
    if (is_last || client_closes || body_size != connection.taken()) {
      connection.DiscardInput();
      break;
    }
  }
  return true;
} catch (const std::exception&) {
  return false;  // Running out of memory here costs one connection, and not the server.
}

std::optional<Refusal> HttpServer::Screen(const httplib::Request& request) const {
  std::vector<std::string> own = hosts_;
  own.push_back(request.local_addr.substr(request.local_addr.starts_with("::ffff:") ? 7 : 0));
  const std::string host = request.get_header_value("Host");
  if (request.get_header_value_count("Host") != 1 || !IsOwnHost(host, own)) {
    return Refusal{403, "forbidden",
                   fmt::format("this server is not the host {}; --allow-host can make it so",
                               QuoteBriefly(host))};
  }
  if (request.method != "GET" && request.method != "HEAD" && request.method != "POST")
    return Refusal{405, "bad_data", "this server is read-only, and takes only GET and POST"};
  const std::optional<size_t> body_size = BodySizeOf(request);
  if (body_size > kMostBodyBytes) return TooLarge();
  if (request.method == "POST" && body_size != 0 &&
      !request.get_header_value("Content-Type").starts_with("application/x-www-form-urlencoded")) {
    return Refusal{415, "bad_data", "a request's body must be application/x-www-form-urlencoded"};
  }
  return std::nullopt;
}

Reply HttpServer::Answer(const httplib::Request& request, std::string_view form) {
  RequestParameters parameters;
  parameters.AddEncoded(form);
  if (const size_t mark = request.target.find('?'); mark != std::string::npos)
    parameters.AddEncoded(std::string_view(request.target).substr(mark + 1));
  return api_.Answer(request.path, parameters);
}

Reply HttpServer::AnswerPost(const httplib::Request& request, const httplib::ContentReader& read) {
  std::string form;
  const auto take = [&](const char* bytes, size_t size) {
    return form.append(bytes, size).size() <= kMostBodyBytes;
  };
  if (BodySizeOf(request) == 0 || read(take)) return Answer(request, form);
  if (form.size() > kMostBodyBytes) return TooLarge().ToReply();
  return Refusal::BadData("the request's body is malformed, or did not arrive in time").ToReply();
}

}  // namespace qe::tools::serve
