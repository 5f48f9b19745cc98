module cellroom

go 1.26

ignore ./frontend/node_modules
