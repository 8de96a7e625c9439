mod brute_force;
mod edges;
mod random_cases;
