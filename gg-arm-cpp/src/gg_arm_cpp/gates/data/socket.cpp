#include <arpa/inet.h>
#include <sys/socket.h>

int main() {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(9)};
    address.sin_addr.s_addr = inet_addr("127.0.0.1");
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    return connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address);
}
