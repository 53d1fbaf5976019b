syslog: 192.0.2.2
level: warning
